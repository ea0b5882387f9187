/* Writes a value as the XML that content/xml_values.h reads. */
#pragma once
#include "editor/documents/value_parts.h"

const char *part_element_name(const Part *part);
/* The part's element or, for a list, one for each item. Each line starts with "\n". */
void markup_append_lines(Buffer *markup, const Part *part, int depth);
void markup_append_field(Buffer *markup, const Part *part); /* as an attribute */
