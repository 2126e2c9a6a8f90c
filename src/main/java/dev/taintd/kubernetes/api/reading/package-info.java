/** Lists and watches of any kind, as client caches rely on them: one snapshot, and then exactly the later changes. */
@NullMarked
package dev.taintd.kubernetes.api.reading;

import org.jspecify.annotations.NullMarked;
