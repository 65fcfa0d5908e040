import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('release_pointers')
export class ReleasePointersEntity {
  @PrimaryColumn('boolean', { default: true })
  onlyRow!: boolean;

  @Column('text')
  activeReleaseId!: string;

  @Column('text', { nullable: true })
  canaryReleaseId!: string | null;

  @Column('integer', { default: 0 })
  canaryPercent!: number;
}
