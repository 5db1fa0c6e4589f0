FROM python:3.11-slim AS build
RUN python -m venv /opt/patience
COPY requirements/runtime.txt /source/requirements/
RUN /opt/patience/bin/pip install --no-cache-dir --no-deps --require-hashes \
    --requirement /source/requirements/runtime.txt
COPY . /source
RUN /opt/patience/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --home-dir /data patience \
    && install --directory --owner patience --group patience --mode 700 /data /data/backups
COPY --from=build /opt/patience /opt/patience
ENV PATH=/opt/patience/bin:$PATH PATIENCE_DATA=/data PYTHONUNBUFFERED=1
USER patience
WORKDIR /data
VOLUME /data
EXPOSE 8000
# Alone, the image runs the embedded league. docker-compose.yml gives each part its own command.
CMD ["patience", "serve", "--host", "0.0.0.0", "--in-container"]
