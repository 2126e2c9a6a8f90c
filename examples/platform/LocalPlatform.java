import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs the pods that taintd binds to one node as local processes: {@code java LocalPlatform.java NODE STATE_DIR}, with
 * TAINTD_URL and TAINTD_TOKEN in the environment. A pod's annotation {@code command} is its shell command. A pod that
 * starts with {@code ready: false} is reported ready while the file {@code $READY_FILE} exists.
 * <p>It never acts on an event as such. Events keep a picture of the node's pods current, and one function makes the
 * processes match that picture. Starting after a crash is therefore the same as starting for the first time.
 */
public final class LocalPlatform {

    private static final int PAGE = 500;

    /** What the platform needs to know of a pod. */
    record Pod(
            String uid, String namespace, String name, String command, boolean bound, boolean ready, boolean stopping) {

        static Pod of(Json pod) {
            return new Pod(
                    pod.get("uid").text(),
                    pod.get("namespace").text(),
                    pod.get("name").text(),
                    pod.get("annotations").get("command").text(),
                    pod.get("phase").text().equals("Bound"),
                    pod.get("ready").text().equals("true"),
                    pod.get("stopping").text().equals("true"));
        }
    }

    private final Taintd taintd;
    private final String node;
    private final Processes processes;
    private final Map<String, Pod> pods = new HashMap<>();

    private LocalPlatform(Taintd taintd, String node, Processes processes) {
        this.taintd = taintd;
        this.node = URLEncoder.encode(node, UTF_8);
        this.processes = processes;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length != 2) {
            System.err.println("usage: java LocalPlatform.java NODE STATE_DIR");
            System.exit(2);
        }
        Map<String, String> env = System.getenv();
        Taintd taintd = new Taintd(
                env.getOrDefault("TAINTD_URL", "http://127.0.0.1:8080"), env.getOrDefault("TAINTD_TOKEN", ""));
        Processes processes = new Processes(Files.createDirectories(Path.of(args[1])));
        LocalPlatform platform = new LocalPlatform(taintd, args[0], processes);
        while (true) {
            try {
                platform.follow(platform.list());
            } catch (IOException e) {
                // taintd is away, or the cursor has expired. The processes run on: silence is never an eviction.
                System.err.println("listing again after " + e);
                Thread.sleep(1000);
            }
        }
    }

    /** Draws the picture anew, and gives the cursor from which the feed has every later change. */
    private String list() throws IOException, InterruptedException {
        pods.clear();
        String cursor = list("phase=Bound");
        list("stopping=true");
        return cursor;
    }

    private String list(String filter) throws IOException, InterruptedException {
        String query = "/v1/pods?nodeName=" + node + "&" + filter;
        Json page = taintd.get(query);
        String cursor = page.get("cursor").text();
        while (true) {
            page.get("items").list().forEach(pod -> see(Pod.of(pod), false));
            if (page.get("next").text().isEmpty()) {
                return cursor;
            }
            page = taintd.get(query + "&page=" + page.get("next").text());
        }
    }

    private void follow(String listed) throws IOException, InterruptedException {
        String cursor = listed;
        while (true) {
            // Answers at once when there is news. The wait is also how often the processes are looked at.
            Json page = taintd.get("/v1/events?node=%s&after=%s&limit=%s&waitSeconds=1".formatted(node, cursor, PAGE));
            List<Json> events = page.get("items").list();
            for (Json event : events) {
                String type = event.get("type").text();
                if (type.startsWith("dev.taintd.pod.")) {
                    see(Pod.of(event.get("data").get("pod")), type.endsWith(".deleted"));
                }
            }
            cursor = page.get("cursor").text();
            // After a full page there is more to come, and the picture is out of date.
            if (events.size() < PAGE) {
                reconcile();
            }
        }
    }

    private void see(Pod pod, boolean deleted) {
        if (!deleted && !pod.command().isEmpty() && (pod.bound() || pod.stopping())) {
            pods.put(pod.uid(), pod);
        } else {
            pods.remove(pod.uid());
        }
    }

    private void reconcile() throws IOException, InterruptedException {
        for (String uid : processes.started()) {
            Pod pod = pods.get(uid);
            if (pod == null || !pod.bound()) {
                processes.stop(uid);
            }
            if (pod == null && !processes.isRunning(uid)) {
                processes.forget(uid);
            }
        }
        Map<Pod, Optional<Integer>> ended = new HashMap<>();
        for (Pod pod : pods.values()) {
            if (pod.bound() && !processes.wasStarted(pod.uid())) {
                processes.start(pod);
            } else if (!processes.isRunning(pod.uid())) {
                // It ended by itself or was stopped. Only now may taintd give its room to another pod.
                ended.put(pod, processes.exitCode(pod.uid()));
            } else if (pod.bound() && pod.ready() != processes.isReady(pod.uid())) {
                taintd.report(pod, !pod.ready());
            }
        }
        if (!ended.isEmpty()) {
            taintd.finish(ended);
        }
    }

    /** The pods' processes. They outlive the platform, which finds them again by a file UID.pid for each. */
    static final class Processes {

        /** From SIGTERM to SIGKILL. A pod's stopTimeoutSeconds must be well above it. */
        private static final Duration GRACE = Duration.ofSeconds(3);

        /**
         * Leads the pod's process group. It creates its own pid file, and gives up if that exists: wherever the platform
         * crashes, no command runs unrecorded or twice. When the command ends, it takes the rest of the group along.
         */
        private static final String LEADER =
                "set -C; echo $$ >\"$1\" || exit; trap : TERM; sh -c \"$2\"; echo $? >\"$1.exit\"; kill -KILL 0";

        private final Path directory;
        private final Map<String, Instant> killAt = new HashMap<>();

        Processes(Path directory) {
            this.directory = directory.toAbsolutePath();
        }

        void start(Pod pod) throws IOException, InterruptedException {
            Path pidFile = pidFile(pod.uid());
            String inOwnGroup = "set -m; sh -c \"$@\" & until [ -s \"$3\" ] || ! kill -0 $!; do sleep 0.01; done";
            ProcessBuilder launcher = new ProcessBuilder(
                            "bash", "-c", inOwnGroup, "bash", LEADER, "pod", pidFile.toString(), pod.command())
                    .redirectInput(new File("/dev/null"))
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.appendTo(
                            directory.resolve(pod.uid() + ".log").toFile()));
            launcher.environment().remove("TAINTD_TOKEN");
            launcher.environment().put("READY_FILE", file(pod.uid(), ".ready").toString());
            if (pod.ready()) {
                Files.writeString(file(pod.uid(), ".ready"), "");
            }
            launcher.start().waitFor();
            System.out.println("started " + pod.namespace() + "/" + pod.name() + " as " + pod.uid());
        }

        /** One step towards stopping: asks first, and kills after the grace. */
        void stop(String uid) throws IOException, InterruptedException {
            Optional<ProcessHandle> leader = leader(uid);
            if (leader.isEmpty()) {
                return;
            }
            if (killAt.putIfAbsent(uid, Instant.now().plus(GRACE)) == null) {
                signalGroup(leader.get(), "TERM");
            } else if (Instant.now().isAfter(killAt.get(uid))) {
                signalGroup(leader.get(), "KILL");
            }
        }

        /** Once taintd knows how it ended. */
        void forget(String uid) throws IOException {
            for (String suffix : List.of(".pid.exit", ".ready", ".pid")) {
                Files.deleteIfExists(file(uid, suffix));
            }
            killAt.remove(uid);
            System.out.println("stopped " + uid);
        }

        /** Empty if it never ran, or was killed together with its leader. */
        Optional<Integer> exitCode(String uid) throws IOException {
            Path written = file(uid, ".pid.exit");
            return Optional.of(Files.exists(written) ? Files.readString(written).strip() : "")
                    .filter(code -> !code.isEmpty())
                    .map(Integer::valueOf);
        }

        boolean isReady(String uid) {
            return Files.exists(file(uid, ".ready"));
        }

        List<String> started() throws IOException {
            try (Stream<Path> files = Files.list(directory)) {
                return files.map(file -> file.getFileName().toString())
                        .filter(name -> name.endsWith(".pid"))
                        .map(name -> name.substring(0, name.length() - ".pid".length()))
                        .toList();
            }
        }

        boolean wasStarted(String uid) {
            return Files.exists(pidFile(uid));
        }

        boolean isRunning(String uid) throws IOException {
            return wasStarted(uid) && leader(uid).isPresent();
        }

        /** Process ids are reused, so the leader is also known by the pid file in its command line. */
        private Optional<ProcessHandle> leader(String uid) throws IOException {
            String pid = Files.readString(pidFile(uid)).strip();
            return (pid.isEmpty() ? Optional.<ProcessHandle>empty() : ProcessHandle.of(Long.parseLong(pid)))
                    .filter(process -> process.info().commandLine().orElse("").contains(uid + ".pid"));
        }

        private Path pidFile(String uid) {
            return file(uid, ".pid");
        }

        private Path file(String uid, String suffix) {
            return directory.resolve(uid + suffix);
        }

        private static void signalGroup(ProcessHandle leader, String signal) throws IOException, InterruptedException {
            new ProcessBuilder("bash", "-c", "kill -" + signal + " -- -" + leader.pid())
                    .start()
                    .waitFor();
        }
    }

    record Taintd(String url, String token) {

        private static final HttpClient HTTP =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

        Json get(String path) throws IOException, InterruptedException {
            return Json.parse(send("GET", path, "", List.of(200)));
        }

        /**
         * One batch, as a drain ends a node's pods together. The uid protects a newer pod of the same name. An item that
         * fails stays in the picture, and so is sent again.
         */
        void finish(Map<Pod, Optional<Integer>> exitCodes) throws IOException, InterruptedException {
            StringJoiner batch = new StringJoiner(", ", "{\"finishes\": [", "]}");
            exitCodes.forEach((pod, code) ->
                    batch.add("{\"namespace\": \"%s\", \"name\": \"%s\", \"uid\": \"%s\", \"exitCode\": %s}"
                            .formatted(pod.namespace(), pod.name(), pod.uid(), code.orElse(null))));
            for (Json entry : Json.parse(send("POST", "/v1/batches", batch.toString(), List.of(200)))
                    .get("finishes")
                    .list()) {
                if (!entry.get("status").text().equals("200")) {
                    System.err.println("not finished: "
                            + entry.get("problem").get("detail").text());
                }
            }
        }

        void report(Pod pod, boolean ready) throws IOException, InterruptedException {
            String path = "/v1/namespaces/%s/pods/%s?uid=%s".formatted(pod.namespace(), pod.name(), pod.uid());
            send("PATCH", path, "{\"ready\": " + ready + "}", List.of(200, 404, 412));
        }

        private String send(String method, String path, String body, List<Integer> expected)
                throws IOException, InterruptedException {
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path))
                    .method(method, HttpRequest.BodyPublishers.ofString(body))
                    .timeout(Duration.ofSeconds(10));
            if (!token.isEmpty()) {
                request.header("Authorization", "Bearer " + token);
            }
            HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            if (!expected.contains(response.statusCode())) {
                throw new IOException(method + " " + path + ": " + response.statusCode() + " " + response.body());
            }
            return response.body();
        }
    }

    /** Just enough to read taintd's answers, as the JDK has no JSON parser. What is missing reads as empty. */
    record Json(Map<String, Json> fields, List<Json> list, String text) {

        private static final Json MISSING = scalar("");
        private static final Pattern TOKEN =
                Pattern.compile("[{}\\[\\]]|\"(?:[^\"\\\\]++|\\\\.)*+\"|[^\\s,:{}\\[\\]]+");
        private static final Pattern ESCAPE = Pattern.compile("\\\\(u....|.)");

        static Json parse(String source) {
            Matcher tokens = TOKEN.matcher(source);
            return value(next(tokens), tokens);
        }

        Json get(String field) {
            return fields.getOrDefault(field, MISSING);
        }

        private static Json value(String first, Matcher tokens) {
            Json value = new Json(new HashMap<>(), new ArrayList<>(), "");
            if (first.equals("{")) {
                for (String key = next(tokens); !key.equals("}"); key = next(tokens)) {
                    value.fields.put(unquote(key), value(next(tokens), tokens));
                }
            } else if (first.equals("[")) {
                for (String item = next(tokens); !item.equals("]"); item = next(tokens)) {
                    value.list.add(value(item, tokens));
                }
            } else {
                return first.equals("null") ? MISSING : scalar(first.startsWith("\"") ? unquote(first) : first);
            }
            return value;
        }

        private static Json scalar(String text) {
            return new Json(Map.of(), List.of(), text);
        }

        private static String next(Matcher tokens) {
            if (!tokens.find()) {
                throw new IllegalArgumentException("The JSON ends early");
            }
            return tokens.group();
        }

        private static String unquote(String string) {
            return ESCAPE.matcher(string.substring(1, string.length() - 1)).replaceAll(escape -> {
                String code = escape.group(1);
                char meant = code.length() > 1
                        ? (char) Integer.parseInt(code.substring(1), 16)
                        : "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(code));
                return Matcher.quoteReplacement(String.valueOf(meant));
            });
        }
    }
}
