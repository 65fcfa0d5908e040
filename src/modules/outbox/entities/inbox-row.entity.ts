import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('inbox')
export class InboxRow {
  @PrimaryColumn('text')
  messageId!: string;

  @PrimaryColumn('text')
  consumer!: string;

  @Column('text')
  payloadSha256!: string;
}
