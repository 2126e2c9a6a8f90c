package dev.taintd.support;

import dev.taintd.local.postgres.PostgresSettings;
import dev.taintd.local.postgres.PrivatePostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.util.FileSystemUtils;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.postgresql.PostgreSQLContainer;

/**
 * An empty database on the test run's one PostgreSQL: a container where Docker runs, else the private server.
 * {@code -Dtest.database=private} or {@code docker} chooses.
 */
public record TestDatabase(String url, String username, String password) {

    /** Neither UTC nor a whole hour from it. The driver gives each session the JVM's zone. */
    static final String ZONE = "Asia/Kathmandu";

    private static final AtomicInteger CREATED = new AtomicInteger();
    private static TestDatabase server;

    public static synchronized TestDatabase create() {
        if (server == null) {
            TimeZone.setDefault(TimeZone.getTimeZone(ZONE));
            server = switch (System.getProperty("test.database", "either")) {
                case "docker" -> startContainer();
                case "private" -> startPrivateServer();
                case "either" -> dockerRuns() ? startContainer() : startPrivateServer();
                default -> throw new IllegalArgumentException("test.database must be docker or private");
            };
        }
        String name = "test_" + CREATED.incrementAndGet();
        server.execute("create database " + name);
        return new TestDatabase(server.url.replaceFirst("/[^/]*$", "/" + name), server.username, server.password);
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(url, username, password);
    }

    public DataSource dataSource() {
        return new DriverManagerDataSource(url, username, password);
    }

    public void execute(String sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }

    /** The one value that a query gives. */
    public String value(String query) {
        return new JdbcTemplate(dataSource()).queryForObject(query, String.class);
    }

    /** The variables that point a taintd at this database. */
    public Map<String, String> environment() {
        return Map.of(
                "SPRING_DATASOURCE_URL",
                url,
                "SPRING_DATASOURCE_USERNAME",
                username,
                "SPRING_DATASOURCE_PASSWORD",
                password);
    }

    /** The command-line arguments that point a taintd at this database. */
    public List<String> arguments() {
        return List.of(
                "--spring.datasource.url=" + url,
                "--spring.datasource.username=" + username,
                "--spring.datasource.password=" + password);
    }

    /** The same for a {@code @DynamicPropertySource} method. */
    public void register(DynamicPropertyRegistry registry) {
        registry.add("spring.datasource.url", this::url);
        registry.add("spring.datasource.username", this::username);
        registry.add("spring.datasource.password", this::password);
    }

    /** Testcontainers is slow to find that there is no Docker, so it is asked only where there is a sign of one. */
    private static boolean dockerRuns() {
        Path home = Path.of(System.getProperty("user.home"));
        boolean likely = System.getenv("DOCKER_HOST") != null
                || Stream.of(
                                Path.of("/var/run/docker.sock"),
                                Path.of(System.getenv().getOrDefault("XDG_RUNTIME_DIR", "/run"), "docker.sock"),
                                home.resolve(".docker/run/docker.sock"),
                                home.resolve(".docker/desktop/docker.sock"),
                                home.resolve(".testcontainers.properties"))
                        .anyMatch(Files::exists);
        return likely && DockerClientFactory.instance().isDockerAvailable();
    }

    private static TestDatabase startContainer() {
        PostgreSQLContainer container = new PostgreSQLContainer("postgres:15-alpine")
                .withCommand("postgres", "-c", "fsync=off", "-c", "max_connections=300");
        try {
            container.start();
        } catch (RuntimeException failure) {
            throw new IllegalStateException(
                    "Docker could not start PostgreSQL; -Dtest.database=private does without it", failure);
        }
        return new TestDatabase(container.getJdbcUrl(), container.getUsername(), container.getPassword());
    }

    private static TestDatabase startPrivateServer() {
        try {
            Path home = Files.createTempDirectory("taintd-test-");
            PrivatePostgres postgres = PrivatePostgres.start(new PostgresSettings(
                    home.toString(),
                    new PostgresSettings.Server(null, 0, Map.of("fsync", "off", "max_connections", "300"))));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> discard(postgres, home)));
            return new TestDatabase(postgres.getJdbcUrl(), postgres.getUsername(), postgres.getPassword());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void discard(PrivatePostgres postgres, Path home) {
        try {
            postgres.close();
            FileSystemUtils.deleteRecursively(home);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
