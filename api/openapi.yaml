openapi: 3.1.0
info:
  title: Evenkeel
  version: 0.1.0
paths: {}
