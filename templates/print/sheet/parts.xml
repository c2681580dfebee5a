{#- A value after its label, in a panel's title. -#}
{% component bonus(label, value) -%}
<p class="label" font-family="body" width="auto" vertical-align="bottom">{{ label }}</p>
<p width="30" font-family="body" font-weight="bold" field="{{ label }}">{{ value }}</p>
{%- endcomponent bonus %}

{% component headings(names) -%}
<tr class="label" line-height="1.1">
  {%- for name in names %}<th border-bottom="none" font-weight="normal">{{ name }}</th>{% endfor -%}
</tr>
{%- endcomponent headings %}

{% component point_boxes(total, field) -%}
<ticks width="122" count="{{ total | at_least(to=30) }}" size="10.4" gap="1.4" group="5" numbered="true"
  font-size="7" color="muted" field="{{ field }}"/>
{%- endcomponent point_boxes %}
