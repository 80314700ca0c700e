# The full image has the compiler that better-sqlite3 needs when no prebuilt binary can be fetched.
FROM node:24-bookworm AS build
WORKDIR /source
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /source/package.json /source/LICENSE ./
COPY --from=build /source/node_modules node_modules
COPY --from=build /source/dist dist
COPY --from=build /source/migrations migrations
COPY --from=build /source/.ai/catalogue .ai/catalogue
COPY --from=build /source/.ai/evaluation .ai/evaluation
RUN ln -s /app/dist/xiaren.js /usr/local/bin/xiaren && install -d -o node -g node -m 700 /data

# These win over /data/.env, which holds the other settings.
ENV XIAREN_HOME=/data HOST=0.0.0.0 PORT=3000
USER node
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["xiaren"]
CMD ["serve"]
