import { Module } from '@nestjs/common';
import { ModelsModule } from '../models/index.js';
import { Planners } from './planners.js';

@Module({ imports: [ModelsModule], providers: [Planners], exports: [Planners] })
export class PlannersModule {}
