package dev.taintd.store.node;

import java.time.Instant;
import java.util.List;
import org.springframework.data.jpa.repository.JpaSpecificationExecutor;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.repository.Repository;
import org.springframework.transaction.annotation.Transactional;

public interface HoldRepository extends Repository<HoldEntity, Long>, JpaSpecificationExecutor<HoldEntity> {

    record Downtime(String name, long nodeSeconds, long holds, long evictions) {}

    List<HoldEntity> findByLiveNodeBetween(String first, String last);

    /**
     * Each hold adds the time that no earlier one of its row and node has covered.
     *
     * @param groupBy key, holder or node
     */
    @NativeQuery("""
            select name, round(extract(epoch from sum(greatest(ends - greatest(begins, covered), '0'))))::bigint as seconds,
                   count(*), sum(evictions)
            from (select *, max(ends) over (partition by name, node order by begins
                                            rows between unbounded preceding and 1 preceding) as covered
                  from (select case :groupBy when 'key' then key when 'holder' then holder else node end as name,
                               case :groupBy when 'holder' then evictions else evictions_as_oldest end as evictions,
                               node, greatest(since, :since) as begins, least(ended_at, expires_at, :until) as ends
                        from hold
                        where device is null and effect in ('NoSchedule', 'NoExecute') and since <= :until
                          and (ended_at is null or ended_at > :since or since >= :since)) clipped) spans
            group by name order by seconds desc, name limit :limit
            """)
    List<Downtime> downtime(String groupBy, Instant since, Instant until, int limit);

    @Modifying
    @Transactional
    @NativeQuery("""
            delete from hold where id = any (array(
                select id from hold where ended_at < :before order by ended_at limit :limit for update skip locked))
            """)
    int prune(Instant before, int limit);
}
