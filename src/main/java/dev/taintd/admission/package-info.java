/** What happens to a pod's spec on its way in, and the namespaces and classes that shape it. */
@NullMarked
package dev.taintd.admission;

import org.jspecify.annotations.NullMarked;
