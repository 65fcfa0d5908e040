import { Injectable } from '@nestjs/common';
import { Counter, Registry } from 'prom-client';
import { BuiltInModels } from '../../models/index.js';

@Injectable()
export class ModelMetrics {
  constructor(registry: Registry, models: BuiltInModels) {
    new Counter({
      name: 'footnote_model_runtime_seconds_total',
      help: 'Time that built-in models spent inside ONNX Runtime, multiplied by the cores given.',
      registers: [registry],
      collect() {
        this.reset();
        this.inc(models.runtimeSeconds);
      },
    });
  }
}
