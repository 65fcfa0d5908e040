import { Module } from '@nestjs/common';
import { ModelsModule } from '../models/index.js';
import { JudgeFactory } from './judge-factory.js';

@Module({ imports: [ModelsModule], providers: [JudgeFactory], exports: [JudgeFactory] })
export class GroundingModule {}
