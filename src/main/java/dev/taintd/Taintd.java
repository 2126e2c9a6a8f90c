package dev.taintd;

import dev.taintd.problem.OutOfMemory;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
public class Taintd {

    public static void main(String[] args) {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            OutOfMemory.exitIfCauseOf(failure);
            LoggerFactory.getLogger(Taintd.class).error("The thread {} failed", thread.getName(), failure);
        });
        SpringApplication.run(Taintd.class, args);
    }
}
