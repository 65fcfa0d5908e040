import { ID, Int, ObjectType } from '@nestjs/graphql';
import { ApiField, NULLABLE, PageOf } from '../../../common/api/index.js';
import { RECEIPT_STATUSES } from '../entities/receipt.entity.js';

@ObjectType('Vault')
export class VaultView {
  @ApiField(() => ID, "The vault's storage identity.")
  vaultId!: string;

  @ApiField(() => ID, 'Names the master key without revealing it.')
  keyId!: string;

  @ApiField(() => String, 'A folder, or an `s3://` address.')
  location!: string;

  @ApiField(() => String, 'Why the vault cannot be used now. Null if it can.', NULLABLE)
  fault!: string | null;

  @ApiField(() => Int, 'Reports that wait to be archived.')
  staged!: number;

  @ApiField(() => Date, 'Since when the oldest of them has waited.', NULLABLE)
  oldestStagedAt!: Date | null;

  @ApiField(() => Int, 'Reports that the vault has lost, and that wait for backfill.')
  lost!: number;
}

@ObjectType('VaultRefusal')
export class RefusalView {
  @ApiField(() => String, 'The kind of refusal.', { values: ['CREDENTIAL_FOUND', 'UNCLASSIFIED'] })
  code!: string;

  @ApiField(() => String, 'What was found, and where. It quotes nothing.')
  detail!: string;
}

@ObjectType('VaultReceipt')
export class ReceiptView {
  @ApiField(() => ID, 'The task whose report this is.')
  taskId!: string;

  @ApiField(() => ID, 'Its project.')
  projectId!: string;

  @ApiField(() => String, "The report's SHA-256.")
  sha256!: string;

  @ApiField(() => String, 'Where the report stands.', { values: RECEIPT_STATUSES })
  status!: string;

  @ApiField(() => RefusalView, 'Why it was not admitted.', NULLABLE)
  refusal!: RefusalView | null;

  @ApiField(() => String, 'The batch that holds its manifest.', NULLABLE)
  batch!: string | null;

  @ApiField(() => String, "The manifest's own hash.", NULLABLE)
  manifestSha256!: string | null;

  @ApiField(() => Date, 'When it was staged or refused.')
  stagedAt!: Date;

  @ApiField(() => Date, 'When it was committed to the vault.', NULLABLE)
  archivedAt!: Date | null;

  @ApiField(() => Date, 'When it was last read back and checked.', NULLABLE)
  verifiedAt!: Date | null;
}

@ObjectType('VaultReceiptPage')
export class ReceiptPage extends PageOf(ReceiptView) {}

@ObjectType({ isAbstract: true })
class NoticeView {
  @ApiField(() => ID, 'The project.')
  projectId!: string;

  @ApiField(() => ID, 'The task, if it names one.', NULLABLE)
  taskId!: string | null;

  @ApiField(() => String, 'The scope, if it names one.', NULLABLE)
  scope!: string | null;

  @ApiField(() => ID, 'The document, if it names one.', NULLABLE)
  documentId!: string | null;

  @ApiField(() => String, "Null for a document's erasure.", NULLABLE)
  reason!: string | null;

  @ApiField(() => Date, 'When it reached the vault. It is in force before that.', NULLABLE)
  writtenAt!: Date | null;
}

@ObjectType('VaultHold')
export class HoldView extends NoticeView {
  @ApiField(() => ID, 'The id of the hold.')
  holdId!: string;

  @ApiField(() => String, 'Who placed it.')
  placedBy!: string;

  @ApiField(() => Date, 'When.')
  placedAt!: Date;

  @ApiField(() => String, 'Who released it.', NULLABLE)
  releasedBy!: string | null;

  @ApiField(() => Date, 'Null while it is in force.', NULLABLE)
  releasedAt!: Date | null;
}

@ObjectType('VaultHoldPage')
export class HoldPage extends PageOf(HoldView) {}

@ObjectType('VaultTombstone')
export class TombstoneView extends NoticeView {
  @ApiField(() => ID, 'The id of the tombstone.')
  tombstoneId!: string;

  @ApiField(() => String, 'Who withdrew the report or erased the document.')
  createdBy!: string;

  @ApiField(() => Date, 'When.')
  createdAt!: Date;
}

@ObjectType('VaultTombstonePage')
export class TombstonePage extends PageOf(TombstoneView) {}

@ObjectType('VaultScrubStep')
export class ScrubStepView {
  @ApiField(() => Int, 'Reports that are whole.')
  verified!: number;

  @ApiField(() => [ID], 'Tasks whose report is not. Backfill archives them again.')
  lost!: string[];

  @ApiField(() => String, 'Pass it as `cursor` to go on. Null at the end.', NULLABLE)
  nextCursor!: string | null;
}
