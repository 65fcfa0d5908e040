import { ID, Int, ObjectType } from '@nestjs/graphql';
import { ApiField, NULLABLE, OPTIONAL } from '../../../common/api/index.js';
import type { Labels } from '../../../common/labels.js';
import { GraphQLLabels } from '../../../common/api/labels.js';
import type { Citation } from '../documents/document-model.js';

@ObjectType('Citation')
export class CitationView implements Citation {
  @ApiField(() => String, 'The scope of the document.')
  scope!: string;

  @ApiField(() => ID, 'Its path in that scope.')
  documentId!: string;

  @ApiField(() => ID, 'The immutable version that is quoted.')
  documentVersion!: string;

  @ApiField(() => ID, 'The chunk that the quote starts in.')
  chunkId!: string;

  @ApiField(() => Int, 'Where the quote starts in the stored text, in code points.')
  startOffset!: number;

  @ApiField(() => Int, 'The first code point after it.')
  endOffset!: number;

  @ApiField(() => String, 'The SHA-256 of the quote in UTF-8.')
  quoteSha256!: string;

  @ApiField(() => String, 'The exact stored text.')
  quote!: string;

  @ApiField(() => String, 'The text just before it.')
  prefix!: string;

  @ApiField(() => String, 'The text just after it.')
  suffix!: string;

  @ApiField(() => String, 'The title of the document.')
  title!: string;

  @ApiField(() => [String], 'The headings over the quote, outermost first.')
  headings!: string[];

  @ApiField(() => Int, 'The first line of the quote, counted from 1.')
  startLine!: number;

  @ApiField(() => Int, 'Its last line.')
  endLine!: number;

  @ApiField(() => Int, 'Its page, in a PDF.', NULLABLE)
  page!: number | null;

  @ApiField(() => String, 'A link to the place, when the scope has a base URL.', NULLABLE)
  url!: string | null;

  @ApiField(
    () => Boolean,
    'True if OCR read the quote from a scan, which it may differ from. Otherwise left out.',
    OPTIONAL,
  )
  ocr?: boolean;

  @ApiField(() => GraphQLLabels, "The document's labels. Left out when it has none.", OPTIONAL)
  labels?: Labels;
}
