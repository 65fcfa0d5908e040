name: footnote

x-footnote: &footnote
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  # Any other setting of Footnote can go in this file, beside the password.
  env_file:
    - path: .env
      required: false
  environment:
    HOST: 0.0.0.0
    PORT: 3000
    DATABASE_URL: postgres://footnote:${POSTGRES_PASSWORD:-footnote}@postgres/footnote
    REDIS_URL: redis://redis
    FOOTNOTE_DATA_DIR: /data
    FOOTNOTE_MODEL_DIR: /models
    # Each container sees all of the host's memory, and would take two copies.
    FOOTNOTE_MODEL_COPIES: ${FOOTNOTE_MODEL_COPIES:-1}
  volumes:
    # Every process must see the same generated keys and the same vault.
    - footnote:/data
    - models:/models
    - backups:/backups
  networks: [default, servers]
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  api:
    <<: *footnote
    command: [serve, --role, api]
    ports:
      - 127.0.0.1:${PORT:-3000}:3000

  worker:
    <<: *footnote
    command: [serve, --role, worker]
    deploy:
      replicas: 2

  postgres:
    # Raise the Dockerfile's postgresql-client with it.
    image: postgres:17
    restart: unless-stopped
    # A failed statement's detail can quote a row, and rows hold questions and document text.
    command: [postgres, -c, log_error_verbosity=terse, -c, log_min_error_statement=panic]
    environment:
      POSTGRES_USER: footnote
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-footnote}
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [servers]
    healthcheck:
      # Over TCP, which the image's temporary set-up server does not listen on.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=footnote]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, '', --maxmemory-policy, noeviction]
    networks: [servers]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

  # Only with --profile opensearch. Set FOOTNOTE_SEARCH_URL=http://opensearch:9200 in .env.
  opensearch:
    image: opensearchproject/opensearch:3.5.0
    profiles: [opensearch]
    restart: unless-stopped
    environment:
      discovery.type: single-node
      # Like Redis, it can be reached only from the internal network.
      DISABLE_SECURITY_PLUGIN: 'true'
      DISABLE_INSTALL_DEMO_CONFIG: 'true'
      OPENSEARCH_JAVA_OPTS: -Xms1g -Xmx1g
    volumes:
      - opensearch:/usr/share/opensearch/data
    networks: [servers]
    healthcheck:
      test: [CMD, curl, --fail, --silent, 'http://127.0.0.1:9200/_cluster/health']
      interval: 5s
      retries: 30

networks:
  servers:
    internal: true

volumes:
  backups:
  footnote:
  models:
  opensearch:
  postgres:
