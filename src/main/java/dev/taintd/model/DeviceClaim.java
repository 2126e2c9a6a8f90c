package dev.taintd.model;

import java.util.List;

/** A pod's request for devices of one driver, with the tolerations that apply to those devices. */
public record DeviceClaim(String name, String driver, int count, List<Toleration> tolerations) {}
