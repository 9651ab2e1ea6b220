# A bot, a standby, a worker and PostgreSQL. Never run: see docs/operations.md.
# Put the tokens in .env, with a POSTGRES_PASSWORD of letters and digits, then run: docker compose up --build -d
name: chiptable

x-chiptable: &chiptable
  build: .
  restart: unless-stopped
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    DATABASE_URL: postgresql://chiptable:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/chiptable
    # Other containers can read the metrics. No port is published.
    HEALTH_HOST: 0.0.0.0
    HEALTH_PORT: "9464"

services:
  # These two are alike. Whichever takes the lock first is the active one.
  bot:
    <<: *chiptable
    env_file: .env
  standby:
    <<: *chiptable
    env_file: .env

  # It is given no token. For more of them: docker compose up -d --scale worker=3
  worker:
    <<: *chiptable
    command: ["worker"]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: chiptable
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that first sets up the database listens only on a socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "chiptable"]
      interval: 5s
      retries: 12

volumes:
  database:
