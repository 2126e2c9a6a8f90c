package dev.taintd.eviction;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;

@Entity
@Table(name = "pace")
class RateLimitEntity {

    @Id
    private String name;

    private Instant emptyAt;

    protected RateLimitEntity() {}

    RateLimitEntity(String name, Instant emptyAt) {
        this.name = name;
        this.emptyAt = emptyAt;
    }

    Instant emptyAt() {
        return emptyAt;
    }
}
