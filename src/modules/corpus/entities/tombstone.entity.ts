import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A document's latest erasure. It stays after a reinstatement, to cover the older versions. */
@Entity('tombstones')
export class Tombstone {
  @PrimaryColumn('text')
  projectId!: string;

  @PrimaryColumn('text')
  scope!: string;

  @PrimaryColumn('text')
  documentId!: string;

  @Column('integer')
  erasures!: number;

  @Column('text')
  erasedBy!: string;

  @Column('timestamptz')
  erasedAt!: Date;

  @Column('timestamptz', { nullable: true })
  purgedAt!: Date | null;

  @Column('timestamptz', { nullable: true })
  reinstatedAt!: Date | null;
}
