import { Module } from '@nestjs/common';
import { ModelsModule } from '../models/index.js';
import { Judges } from './judges.js';

@Module({ imports: [ModelsModule], providers: [Judges], exports: [Judges] })
export class GroundingModule {}
