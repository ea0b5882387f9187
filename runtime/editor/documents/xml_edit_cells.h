/* What the parts that paint tiles share. */
#pragma once
#include "editor/documents/xml_edit_job.h"

/* xml_edit_tiles.c */
bool job_stretch_over(Job *job, CellRange *range, const PaintedCells *cells);

/* xml_edit_tiled_size.c. As Tiled resizes a map: if it grows to the left or up, all that is in it
 * moves. The range is in the cells of before. */
bool job_resize_map(Job *job, CellRange range);
