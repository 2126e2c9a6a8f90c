package dev.taintd.store.node;

import dev.taintd.model.DeviceId;
import dev.taintd.model.Effect;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.HoldTerms;
import dev.taintd.model.Taint;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

/** A hold, live or ended. The migration that made the table says what each column means. */
@Entity
@Immutable
@Table(name = "hold")
public class HoldEntity {

    @Id
    private long id;

    private String node;

    @SuppressWarnings("unused") // Only queries name it.
    private @Nullable String liveNode;

    private @Nullable String device;
    private String key;
    private String value;

    @Enumerated(EnumType.STRING)
    private Effect effect;

    private String holder;
    private @Nullable String reason;
    private Instant since;
    private @Nullable Instant endedAt;
    private @Nullable String endedBy;
    private int evictions;
    private Instant addedAt;
    private @Nullable Instant startsAt;
    private @Nullable Long ttlSeconds;
    private @Nullable Instant expiresAt;
    private @Nullable Long respectBudgetsForSeconds;
    private Instant taintAddedAt;
    private @Nullable Instant taintStartsAt;
    private @Nullable Instant taintFailingSince;
    private int place;

    protected HoldEntity() {}

    public long id() {
        return id;
    }

    public String node() {
        return node;
    }

    public @Nullable DeviceId device() {
        return device == null ? null : DeviceId.parse(device);
    }

    public Taint taint() {
        return new Taint(key, value, effect);
    }

    public Hold hold() {
        return new Hold(
                holder,
                value,
                new HoldTerms(reason, startsAt, ttlSeconds, respectBudgetsForSeconds),
                addedAt,
                expiresAt);
    }

    public Instant since() {
        return since;
    }

    public @Nullable Instant endedAt() {
        return endedAt;
    }

    public @Nullable String endedBy() {
        return endedBy;
    }

    public int evictions() {
        return evictions;
    }

    /** @param holds the live ones of one node or device */
    static List<HeldTaint> toTaints(List<HoldEntity> holds) {
        return holds.stream()
                .sorted(Comparator.comparingInt(row -> row.place))
                .collect(Collectors.groupingBy(
                        row -> Taint.of(row.key, row.effect), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(rows -> {
                    HoldEntity oldest = rows.get(0);
                    return new HeldTaint(
                            oldest.taint(),
                            oldest.taintAddedAt,
                            oldest.taintStartsAt,
                            oldest.taintFailingSince,
                            rows.stream().map(HoldEntity::hold).toList());
                })
                .toList();
    }
}
