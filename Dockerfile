FROM node:22-trixie-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-trixie-slim
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 FOOTNOTE_DATA_DIR=/data FOOTNOTE_MODEL_DIR=/models
# Sources need git, certificates and SSH, and scans need Tesseract. Backups need Postgres's client
# programs, of the server's version or later.
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates git openssh-client \
    postgresql-client-17 \
    tesseract-ocr tesseract-ocr-chi-sim tesseract-ocr-chi-tra \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /app /app
RUN ln -s /app/bin/footnote.js /usr/local/bin/footnote \
  && install -d -o node -g node -m 700 /data /models /backups
USER node
WORKDIR /app
VOLUME /data /models /backups
EXPOSE 3000
HEALTHCHECK --interval=10s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/health/ready`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["footnote"]
CMD ["serve"]
