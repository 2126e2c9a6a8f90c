package dev.taintd.support;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Tag;

/** A test that drives kubectl, Chromium or promtool from the PATH. It runs with -Pci, for which .ci/run installs them. */
@Tag("programs")
@Retention(RetentionPolicy.RUNTIME)
public @interface NeedsPrograms {}
