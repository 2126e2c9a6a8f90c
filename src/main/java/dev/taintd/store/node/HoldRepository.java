package dev.taintd.store.node;

import java.time.Instant;
import java.util.List;
import org.springframework.data.jpa.repository.JpaSpecificationExecutor;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.repository.Repository;
import org.springframework.transaction.annotation.Transactional;

public interface HoldRepository extends Repository<HoldEntity, Long>, JpaSpecificationExecutor<HoldEntity> {

    record Downtime(String name, long nodeSeconds, long holds, long evictions, long deviceSeconds) {}

    List<HoldEntity> findByLiveNodeBetween(String first, String last);

    /**
     * Each hold adds the time that no earlier one of its row, node and device has covered. A device's time is rounded up,
     * so that a row which has any shows it.
     *
     * @param groupBy key, holder, node or label
     * @param label for groupBy label, as the node has it now
     */
    @NativeQuery("""
            select name, round(coalesce(sum(seconds) filter (where device is null), 0))::bigint as node_seconds,
                   count(*), sum(evictions),
                   ceil(coalesce(sum(seconds) filter (where device is not null), 0))::bigint as device_seconds
            from (select *, extract(epoch from greatest(ends - greatest(begins, max(ends) over earlier), '0')) as seconds
                  from (select case :groupBy when 'key' then key when 'holder' then holder when 'node' then node
                                   else coalesce((select labels ->> :label from node n where n.name = hold.node), '(none)')
                               end as name,
                               case :groupBy when 'holder' then evictions else evictions_as_oldest end as evictions,
                               node, device, greatest(since, :since) as begins, least(ended_at, expires_at, :until) as ends
                        from hold
                        where effect in ('NoSchedule', 'NoExecute') and since <= :until
                          and (ended_at is null or ended_at > :since or since >= :since)) clipped
                  window earlier as (partition by name, node, device order by begins
                                     rows between unbounded preceding and 1 preceding)) spans
            group by name order by node_seconds desc, device_seconds desc, name limit :limit
            """)
    List<Downtime> downtime(String groupBy, String label, Instant since, Instant until, int limit);

    @Modifying
    @Transactional
    @NativeQuery("""
            delete from hold where id = any (array(
                select id from hold where ended_at < :before order by ended_at limit :limit for update skip locked))
            """)
    int prune(Instant before, int limit);
}
