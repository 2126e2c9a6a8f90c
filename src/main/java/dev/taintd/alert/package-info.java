/** A webhook receiver that turns the alerts of Alertmanager and Grafana into holds. */
@NullMarked
package dev.taintd.alert;

import org.jspecify.annotations.NullMarked;
