import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The suite that every new release must pass in this scope. */
@Entity('required_suites')
export class RequiredSuite {
  @PrimaryColumn('text')
  projectId!: string;

  @PrimaryColumn('text')
  scope!: string;

  /** The suite's name. Its newest version is the one required. */
  @Column('text')
  suite!: string;

  /** Whether every new corpus version must pass it too. */
  @Column('boolean')
  holdsCorpus!: boolean;

  @Column('double precision', { nullable: true })
  minRight!: number | null;
}
