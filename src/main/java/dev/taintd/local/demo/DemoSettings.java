package dev.taintd.local.demo;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param demo loads the demo fleet, if the database has never been written to */
@ConfigurationProperties("taintd")
record DemoSettings(@DefaultValue("false") boolean demo) {}
