package dev.taintd.kubernetes.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.taintd.kubernetes.api.protocol.ApiResource;
import dev.taintd.kubernetes.api.protocol.Replies;
import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** What a client asks first: the version, the groups, their resources and their schemas. */
@Hidden
@RestController
class DiscoveryController {

    record Version(
            String major,
            String minor,
            String gitVersion,
            String gitCommit,
            String gitTreeState,
            String buildDate,
            String goVersion,
            String compiler,
            String platform) {}

    record Versions(String kind, List<String> versions, List<String> serverAddressByClientCIDRs) {}

    record GroupVersion(String groupVersion, String version) {}

    record Group(
            String kind, String apiVersion, String name, List<GroupVersion> versions, GroupVersion preferredVersion) {}

    record Groups(String kind, String apiVersion, List<Group> groups) {}

    record Listed(
            String name,
            String singularName,
            boolean namespaced,
            @Nullable String group,
            @Nullable String version,
            String kind,
            List<String> verbs,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> shortNames,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> categories) {

        static Listed of(ApiResource resource) {
            boolean workload = resource == ApiResource.PODS || resource == ApiResource.DAEMONSETS;
            return new Listed(
                    resource.plural(),
                    resource.kind().toLowerCase(Locale.ROOT),
                    resource.namespaced(),
                    null,
                    null,
                    resource.kind(),
                    resource.writable()
                            ? List.of("create", "delete", "get", "list", "patch", "update", "watch")
                            : List.of("get", "list", "watch"),
                    List.of(resource.shortName()),
                    workload ? List.of("all") : List.of());
        }

        static Listed action(String name, @Nullable String group, String kind) {
            return new Listed(
                    name,
                    "",
                    true,
                    group,
                    group == null ? null : ApiResource.VERSION,
                    kind,
                    List.of("create"),
                    List.of(),
                    List.of());
        }
    }

    record Resources(String kind, String apiVersion, String groupVersion, List<Listed> resources) {}

    /** The Kubernetes whose behaviour this door follows. */
    static final Version VERSION = new Version("1", "34", "v1.34.0+taintd", "", "", "", "", "", "");

    private static final List<String> GROUPS = List.of("apps", "policy");
    private static final String GROUP = "/apis/{group:apps|policy}";

    @GetMapping({"/version", "/version/"})
    void version(HttpServletResponse response) throws IOException {
        Replies.send(response, 200, VERSION);
    }

    @GetMapping({"/api", "/api/"})
    void versions(HttpServletResponse response) throws IOException {
        Replies.send(response, 200, new Versions("APIVersions", List.of(ApiResource.VERSION), List.of()));
    }

    @GetMapping({"/apis", "/apis/"})
    void groups(HttpServletResponse response) throws IOException {
        Replies.send(
                response,
                200,
                new Groups(
                        "APIGroupList",
                        "v1",
                        GROUPS.stream().map(DiscoveryController::group).toList()));
    }

    @GetMapping({GROUP, GROUP + "/"})
    void oneGroup(@PathVariable String group, HttpServletResponse response) throws IOException {
        Replies.send(response, 200, group(group));
    }

    /** kubectl drain evicts only if it finds pods/eviction here. Otherwise it deletes, past every budget. */
    @GetMapping({"/api/v1", "/api/v1/"})
    void coreResources(HttpServletResponse response) throws IOException {
        List<Listed> actions = List.of(
                Listed.action("bindings", null, "Binding"),
                Listed.action("pods/binding", null, "Binding"),
                Listed.action("pods/eviction", "policy", "Eviction"));
        Replies.send(response, 200, resources("", ApiResource.VERSION, actions));
    }

    @GetMapping({GROUP + "/v1", GROUP + "/v1/"})
    void groupResources(@PathVariable String group, HttpServletResponse response) throws IOException {
        Replies.send(
                response, 200, resources(group, group(group).preferredVersion().groupVersion(), List.of()));
    }

    @GetMapping("/openapi/v3")
    void schemaIndex(HttpServletResponse response) throws IOException {
        Replies.send(
                response,
                200,
                OpenApiDocument.index(
                        Stream.concat(Stream.of(""), GROUPS.stream()).toList()));
    }

    @GetMapping("/openapi/v3/api/v1")
    void coreSchemas(HttpServletResponse response) throws IOException {
        Replies.send(response, 200, OpenApiDocument.of(""));
    }

    @GetMapping("/openapi/v3" + GROUP + "/v1")
    void groupSchemas(@PathVariable String group, HttpServletResponse response) throws IOException {
        Replies.send(response, 200, OpenApiDocument.of(group));
    }

    /** kubectl insists on this before it applies a List. Zero bytes are a protobuf document with nothing to check. */
    @GetMapping("/openapi/v2")
    void noSchemas(HttpServletResponse response) {
        response.setContentType(MediaType.APPLICATION_OCTET_STREAM_VALUE);
    }

    private static Group group(String name) {
        GroupVersion version = new GroupVersion(name + "/" + ApiResource.VERSION, ApiResource.VERSION);
        return new Group("APIGroup", "v1", name, List.of(version), version);
    }

    private static Resources resources(String group, String groupVersion, List<Listed> actions) {
        return new Resources(
                "APIResourceList",
                "v1",
                groupVersion,
                Stream.concat(ApiResource.inGroup(group).stream().map(Listed::of), actions.stream())
                        .toList());
    }
}
