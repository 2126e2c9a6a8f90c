server:
  address: 127.0.0.1
  tomcat:
    threads:
      max: 400
    max-keep-alive-requests: -1
    # Also how long a write to a stream may block before its reader is dropped.
    connection-timeout: 20s
    keep-alive-timeout: 60s
    # A client that is still sending an oversized body gets to read its 413.
    max-swallow-size: 256MB

spring:
  application:
    name: taintd
  main:
    banner-mode: off
  datasource:
    hikari:
      connection-timeout: 3000
      validation-timeout: 1000
      minimum-idle: 4
      # Readers may take fourteen. The rest are for the write lane, the jobs, heartbeats and probes.
      maximum-pool-size: 20
      data-source-properties:
        ApplicationName: taintd
        connectTimeout: 3
        # Generous, because the first login also loads the driver, and a start on a busy machine must survive it.
        loginTimeout: 20
        # Above the write lane's lock timeout. It is how long a frozen database can keep a request waiting.
        socketTimeout: 8
        tcpKeepAlive: true
  flyway:
    # A database that is slow to answer, or starts a moment later than taintd, does not stop the start.
    connect-retries: 4
  jpa:
    open-in-view: false
    hibernate:
      ddl-auto: validate
    properties:
      hibernate.jdbc.batch_size: 100
  jackson:
    default-property-inclusion: non_null
    mapper:
      sort-properties-alphabetically: false
  mvc:
    publish-request-handled-events: false
    servlet:
      load-on-startup: 1
    # Bodies are JSON or YAML whatever the content type says: curl labels them as a form.
    formcontent:
      filter:
        enabled: false
  servlet:
    multipart:
      enabled: false

springdoc:
  paths-to-match: /v1/**
  # 3.0 is what client generators and openapi-diff read best.
  api-docs:
    enabled: true
    version: openapi_3_0
  swagger-ui:
    enabled: true
    disable-swagger-default-url: true
    default-models-expand-depth: 0

management:
  endpoints:
    web:
      exposure:
        include: health, prometheus
  endpoint:
    health:
      group:
        readiness:
          include: readinessState, db, schema

logging:
  pattern:
    correlation: "%replace([%X{requestId}] ){'^\\[\\] $', ''}"
  level:
    # It warns that the API document is public, which it is meant to be.
    org.springdoc.core.events.SpringDocAppInitializer: error
    # At info Tomcat quotes the first malformed header that it meets, which may hold a token.
    org.apache.coyote.http11.Http11Processor: warn
