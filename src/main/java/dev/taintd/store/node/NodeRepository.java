package dev.taintd.store.node;

import java.util.List;
import org.springframework.data.domain.Limit;
import org.springframework.data.repository.Repository;

interface NodeRepository extends Repository<NodeEntity, String> {

    List<NodeEntity> findByNameGreaterThanOrderByName(String name, Limit limit);
}
