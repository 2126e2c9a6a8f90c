package dev.taintd;

import dev.taintd.problem.OutOfMemory;
import java.time.ZoneOffset;
import java.util.TimeZone;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
public class Taintd {

    public static void main(String[] args) {
        // The driver sends this zone as it logs in, and a server that does not know its name refuses the connection.
        TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
        // For webhooks to a host with an underscore. The JDK reads this once, before its first request.
        System.setProperty("jdk.httpclient.allowRestrictedHeaders", "host");
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            OutOfMemory.exitIfCauseOf(failure);
            LoggerFactory.getLogger(Taintd.class).error("The thread {} failed", thread.getName(), failure);
        });
        SpringApplication.run(Taintd.class, args);
    }
}
