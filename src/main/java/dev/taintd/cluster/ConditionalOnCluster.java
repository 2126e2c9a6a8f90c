package dev.taintd.cluster;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** For a bean that exists only while {@code taintd.cluster.mode} is not {@code off}. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Conditional(ConditionalOnCluster.NotOff.class)
public @interface ConditionalOnCluster {

    /** It binds the setting and does not compare its text, because YAML reads a bare {@code off} as false. */
    final class NotOff implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            return Binder.get(context.getEnvironment())
                            .bindOrCreate("taintd.cluster", ClusterSettings.class)
                            .mode()
                    != ClusterSettings.Mode.OFF;
        }
    }
}
