package dev.taintd.store;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;

@Entity
@Table(name = "pace")
class PaceRow {

    @Id
    private String name;

    private Instant emptyAt;

    protected PaceRow() {}

    PaceRow(String name, Instant emptyAt) {
        this.name = name;
        this.emptyAt = emptyAt;
    }

    Instant emptyAt() {
        return emptyAt;
    }
}
