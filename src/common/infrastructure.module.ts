import { type DynamicModule, Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DataSource } from 'typeorm';
import { provideDataDirectory, DataDirectory } from './data-directory/index.js';
import { dataSourceOptions } from './database/data-source.js';
import { Database } from './database/database.js';
import { DatabaseSettings } from './database/database.settings.js';
import { connect, migrate } from './database/schema.js';
import { ProcessRole, type RoleName } from './process-role.js';
import { RedisConnections } from './redis/redis-connections.js';
import { RedisSettings } from './redis/redis.settings.js';
import { ScanCursors } from './scan-cursors.js';
import { provideSettings, readSettings } from './settings/setting.js';
import { WorkSettings } from './work.settings.js';

/** What every module may inject without importing anything. */
@Module({})
export class InfrastructureModule {
  static for(role: RoleName): DynamicModule {
    const database = readSettings(DatabaseSettings);
    return {
      module: InfrastructureModule,
      global: true,
      imports: [
        DiscoveryModule,
        TypeOrmModule.forRootAsync({
          useFactory: () => ({ ...dataSourceOptions(database), toRetry: () => false }),
          dataSourceFactory: async () => {
            const source = await connect(database);
            await migrate(source);
            return source;
          },
        }),
      ],
      providers: [
        { provide: ProcessRole, useValue: new ProcessRole(role) },
        provideSettings(RedisSettings),
        provideSettings(WorkSettings),
        provideDataDirectory(),
        {
          provide: Database,
          inject: [DataSource],
          useFactory: (source: DataSource) => Database.over(source, database),
        },
        RedisConnections,
        ScanCursors,
      ],
      exports: [
        DiscoveryModule,
        DataDirectory,
        Database,
        ProcessRole,
        RedisConnections,
        ScanCursors,
        WorkSettings,
      ],
    };
  }
}
