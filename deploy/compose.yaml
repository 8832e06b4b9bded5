# EVENKEEL_TOKEN=... NATS_TOKEN=... docker compose -f deploy/compose.yaml up --build --scale worker=4
name: evenkeel

x-evenkeel: &evenkeel
  build: ..
  restart: unless-stopped
  depends_on: [nats]
  read_only: true
  # The compiler needs a folder for its temporary files.
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-broker: &broker
  EVENKEEL_NATS: nats://nats:4222
  EVENKEEL_NATS_TOKEN: ${NATS_TOKEN:?choose a token for the broker}

services:
  server:
    <<: *evenkeel
    command: [serve]
    environment:
      <<: *broker
      EVENKEEL_TOKEN: ${EVENKEEL_TOKEN:?choose a token for the API}
    # Loopback only: put a TLS proxy in front to share it.
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["jobs:/var/lib/evenkeel"]
    stop_grace_period: 30s

  worker:
    <<: *evenkeel
    command: [worker]
    environment: *broker
    # A worker has no port to ask.
    healthcheck:
      disable: true
    deploy:
      replicas: 2

  # It holds only work in flight, so it needs no volume.
  nats:
    image: nats:2.9
    command: ["--jetstream", "--auth", "${NATS_TOKEN:?choose a token for the broker}"]
    restart: unless-stopped

volumes:
  jobs:
