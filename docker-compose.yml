name: taintd

services:
  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_DB: taintd
      POSTGRES_USER: taintd
      # Only taintd can reach this server: no port is published.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-taintd}
    volumes:
      - data:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first-run server already answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=taintd]
      interval: 2s
      timeout: 3s
      retries: 30
    restart: unless-stopped

  taintd:
    build: .
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      SPRING_DATASOURCE_URL: jdbc:postgresql://postgres:5432/taintd
      SPRING_DATASOURCE_USERNAME: taintd
      SPRING_DATASOURCE_PASSWORD: ${POSTGRES_PASSWORD:-taintd}
      # Open to the containers of this network, and to this machine through the port below.
      # Switch authentication on (docs/access.md) before you publish it any further.
      SERVER_ADDRESS: 0.0.0.0
      TAINTD_AUTH_OPEN: "true"
      TAINTD_AUTH_ALLOWEDHOSTS: taintd
    ports:
      - 127.0.0.1:${TAINTD_PORT:-8080}:8080
    mem_limit: 1g
    # Longer than taintd's graceful shutdown.
    stop_grace_period: 40s
    restart: unless-stopped

volumes:
  data:
