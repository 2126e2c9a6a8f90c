package dev.taintd.store.fleet;

import dev.taintd.json.Json;
import dev.taintd.model.Ref;
import dev.taintd.model.Resource;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.ColumnTransformer;

@Entity
@Table(name = "resource")
public class ResourceEntity {

    @Id
    private String id;

    private String kind;

    @Column(columnDefinition = "json")
    @ColumnTransformer(write = "?::json")
    private String body;

    protected ResourceEntity() {}

    public ResourceEntity(String id, String kind, String body) {
        this.id = id;
        this.kind = kind;
        this.body = body;
    }

    public ResourceEntity(Kind<?> kind, Resource<?> resource) {
        this(id(kind, resource.ref()), kind.name(), Json.write(resource));
    }

    public static String id(Kind<?> kind, Ref ref) {
        return kind.name() + "/" + ref;
    }

    String id() {
        return id;
    }

    boolean isOf(Kind<?> wanted) {
        return kind.equals(wanted.name());
    }

    <T extends Resource<T>> T read(Kind<T> as) {
        return Json.MAPPER.readValue(body, as.type());
    }
}
