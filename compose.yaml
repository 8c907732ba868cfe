# Two Pylos processes on PostgreSQL, behind Caddy, which fetches the certificate.
# Set DOMAIN and POSTGRES_PASSWORD in a file named .env, then run `docker compose up -d`.
services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    logging: {driver: local}
    ports: ["80:80", "443:443"]
    # A change here makes a new container, and one in the Caddyfile below would not.
    environment:
      DOMAIN: ${DOMAIN:?give the site's domain}
    configs:
      - {source: caddyfile, target: /etc/caddy/Caddyfile}
    volumes: ["certificates:/data"]
    depends_on: [pylos]

  pylos:
    build: .
    restart: unless-stopped
    logging: {driver: local}
    deploy: {replicas: 2}
    environment:
      PYLOS_DATABASE_URL: postgresql+psycopg://pylos@database/pylos
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a database password}
      PYLOS_PUBLIC_URL: https://${DOMAIN:?give the site's domain}
      # Only the proxy can reach these processes, since they publish no port.
      PYLOS_TRUSTED_PROXIES: "*"
      # Compose passes on from .env only what is named here.
      PYLOS_BACKUP_DIR: ${PYLOS_BACKUP_DIR:-}
      PYLOS_BACKUP_DAYS: ${PYLOS_BACKUP_DAYS:-}
      PYLOS_SITE_NAME: ${PYLOS_SITE_NAME:-}
      PYLOS_CONTACT: ${PYLOS_CONTACT:-}
      PYLOS_LEGAL_NOTICE: ${PYLOS_LEGAL_NOTICE:-}
      PYLOS_BLOCKED_WORDS: ${PYLOS_BLOCKED_WORDS:-}
      PYLOS_RATE_LIMITS: ${PYLOS_RATE_LIMITS:-}
      PYLOS_MAX_SOCKETS: ${PYLOS_MAX_SOCKETS:-}
      PYLOS_LOBBY: ${PYLOS_LOBBY:-}
      PYLOS_CHAT: ${PYLOS_CHAT:-}
      PYLOS_IMPORTS: ${PYLOS_IMPORTS:-}
      PYLOS_TOURNAMENTS: ${PYLOS_TOURNAMENTS:-}
      PYLOS_PUSH: ${PYLOS_PUSH:-}
      PYLOS_PUSH_ORIGINS: ${PYLOS_PUSH_ORIGINS:-}
      PYLOS_PUSH_CONTACT: ${PYLOS_PUSH_CONTACT:-}
      PYLOS_CLAIM_AFTER_SECONDS: ${PYLOS_CLAIM_AFTER_SECONDS:-}
      PYLOS_UNPLAYED_DAYS: ${PYLOS_UNPLAYED_DAYS:-}
      PYLOS_ABANDONED_DAYS: ${PYLOS_ABANDONED_DAYS:-}
      PYLOS_TABLES_DIR: ${PYLOS_TABLES_DIR:-}
      PYLOS_COMPUTER_WORKERS: ${PYLOS_COMPUTER_WORKERS:-}
      PYLOS_METRICS: ${PYLOS_METRICS:-}
      PYLOS_LOG_LEVEL: ${PYLOS_LOG_LEVEL:-}
    volumes: ["tables:/data"]
    depends_on:
      database: {condition: service_healthy}

  database:
    image: postgres:17
    restart: unless-stopped
    logging: {driver: local}
    environment:
      POSTGRES_USER: pylos
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a database password}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "pylos"]
      interval: 2s
      retries: 30

configs:
  caddyfile:
    content: |
      {$$DOMAIN} {
        respond /metrics 404
        reverse_proxy {
          dynamic a pylos 8000 {
            versions ipv4
          }
          lb_try_duration 5s
        }
      }

# Without IPv6 here, Docker relays IPv6 visitors itself, and they all share the limits of one address.
networks:
  default:
    enable_ipv6: true
    ipam:
      config: [{subnet: "fd70:796c:6f73::/64"}]

volumes:
  certificates:
  database:
  tables:
