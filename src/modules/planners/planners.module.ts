import { Module } from '@nestjs/common';
import { Planners } from './planners.js';

@Module({ providers: [Planners], exports: [Planners] })
export class PlannersModule {}
