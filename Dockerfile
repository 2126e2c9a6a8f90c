FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /build
COPY .mvn .mvn
COPY pom.xml .
# Fetches the libraries in a layer of its own, which a change to the code does not repeat. There is nothing to compile yet.
RUN mvn --batch-mode -Dimage -Dquick compile
COPY db db
COPY src/main src/main
RUN mvn --batch-mode -Dimage -Dquick -Dmaven.test.skip package
# Unpacked, it starts faster, and a new release reuses the layer of libraries.
RUN java -Djarmode=tools -jar target/taintd.jar extract --destination app

FROM eclipse-temurin:25-jre-alpine
WORKDIR /app
COPY --from=build /build/app/lib lib
COPY --from=build /build/app/taintd.jar .
# A start without a database, which stops once the beans are made. Real starts reuse the classes that it loaded.
# The cache must hold no machine code: the JDK does not check that the CPU which runs the image can execute it.
RUN java -XX:AOTCacheOutput=taintd.aot -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching \
  -Dspring.context.exit=onRefresh -jar taintd.jar \
  --spring.datasource.url=jdbc:postgresql:training --spring.flyway.enabled=false --spring.jpa.hibernate.ddl-auto=none \
  --spring.jpa.database=postgresql --spring.jpa.properties.hibernate.boot.allow_jdbc_metadata_access=false
USER 10001:10001
EXPOSE 8080
# Beyond loopback taintd starts only with authentication, or with TAINTD_AUTH_OPEN=true.
ENV SERVER_ADDRESS=0.0.0.0
# -Y off: BusyBox would send even this through a proxy that Compose passes in.
HEALTHCHECK --interval=5s --timeout=5s --start-period=60s \
  CMD ["wget", "-q", "-Y", "off", "-O", "/dev/null", "http://127.0.0.1:8080/actuator/health/readiness"]
# Beside its heap the JVM needs about 300 MiB. JAVA_TOOL_OPTIONS=-Xmx… overrides the share.
ENTRYPOINT ["java", "-XX:AOTCache=taintd.aot", "-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTAdapterCaching", \
  "-XX:MaxRAMPercentage=50", "-XX:+ExitOnOutOfMemoryError", "-jar", "taintd.jar"]
