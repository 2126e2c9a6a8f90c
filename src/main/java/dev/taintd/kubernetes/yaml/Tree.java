package dev.taintd.kubernetes.yaml;

import tools.jackson.databind.JsonNode;

/** A document or an item of a List, and where its values were written. */
record Tree(JsonNode json, int line, Places places) {}
