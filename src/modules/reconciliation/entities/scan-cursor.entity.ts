import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('scan_cursors')
export class ScanCursor {
  @PrimaryColumn('text')
  scan!: string;

  @Column('text')
  position!: string;
}
