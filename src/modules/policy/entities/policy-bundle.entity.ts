import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('policy_bundles')
export class PolicyBundleEntity {
  /** Holds the hash of the content. */
  @PrimaryColumn('text')
  id!: string;

  @Column('json')
  content!: object;
}
