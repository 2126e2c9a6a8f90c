package dev.taintd.store.fleet;

import jakarta.persistence.QueryHint;
import java.util.stream.Stream;
import org.hibernate.jpa.HibernateHints;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.jpa.repository.QueryHints;

public interface ResourceRepository extends JpaRepository<ResourceEntity, String> {
    /** Unmanaged copies, a few at a time, so that loading the catalog takes no more heap than keeping it. */
    @Query("select new dev.taintd.store.fleet.ResourceEntity(id, kind, body) from ResourceEntity")
    @QueryHints(@QueryHint(name = HibernateHints.HINT_FETCH_SIZE, value = "20"))
    Stream<ResourceEntity> streamAll();
}
