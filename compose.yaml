# Put DOMAIN=games.example.org in a file named .env, then run: docker compose up --detach --build
# docs/hosting.md explains the rest, PostgreSQL included.
name: fildefer

x-logging: &logging
  driver: local
  options: { max-size: 5m, max-file: "2" }

services:
  fildefer:
    build: .
    restart: unless-stopped
    logging: *logging
    init: true
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    tmpfs: [/tmp]
    volumes: ["data:/data"]
    # Any FILDEFER_ variable may go in .env too.
    env_file:
      - path: .env
        required: false
    environment:
      FILDEFER_PUBLIC_URL: https://${DOMAIN:?Put DOMAIN=games.example.org in a file named .env}/
      # No port is published, so every request has come through Caddy.
      FORWARDED_ALLOW_IPS: "*"
      DATABASE_URL: ${POSTGRES_PASSWORD:+postgresql://fildefer@postgres/fildefer}
      PGPASSWORD: ${POSTGRES_PASSWORD:-}
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  caddy:
    image: caddy:2
    restart: unless-stopped
    logging: *logging
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      DOMAIN: ${DOMAIN}
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    depends_on: [fildefer]

  postgres:
    image: postgres:17
    profiles: [postgres]
    restart: unless-stopped
    logging: *logging
    environment:
      POSTGRES_USER: fildefer
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fildefer]
      interval: 5s
      retries: 20

volumes:
  data:
  certificates:
  postgres:
