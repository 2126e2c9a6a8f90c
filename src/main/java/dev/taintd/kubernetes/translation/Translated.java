package dev.taintd.kubernetes.translation;

import dev.taintd.model.Warning;
import java.util.List;

/** What an object means to taintd, and what in it has no effect. */
public record Translated<T>(T value, List<Warning> warnings) {}
