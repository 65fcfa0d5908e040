import { Int } from '@nestjs/graphql';
import { IsInt, Min } from 'class-validator';
import { ApiField, NULLABLE, OPTIONAL } from '../../../common/api/index.js';
import { DocumentVersionPath } from '../../corpus/index.js';

export class ReadSectionInput extends DocumentVersionPath {
  @ApiField(() => Int, 'Any place in the section.')
  @IsInt()
  @Min(0)
  startOffset!: number;
}

export class SectionView {
  @ApiField(() => String, 'The title of the document.')
  title!: string;

  @ApiField(() => [String], 'The headings over the section, outermost first.')
  headings!: string[];

  @ApiField(() => String, 'The stored text.')
  text!: string;

  @ApiField(() => Int, 'Where it starts, in code points.')
  startOffset!: number;

  @ApiField(() => Int, 'The first code point after it.')
  endOffset!: number;

  @ApiField(() => Boolean, 'Whether the section is too long to be given whole.')
  truncated!: boolean;

  @ApiField(() => String, 'A link to the section.', NULLABLE)
  url!: string | null;

  @ApiField(() => Boolean, 'True if OCR read any of it from a scan. Otherwise left out.', OPTIONAL)
  ocr?: boolean;
}
