import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('projects')
export class Project {
  @PrimaryColumn('text', { name: 'id' })
  projectId!: string;

  @Column('timestamptz')
  createdAt!: Date;
}
