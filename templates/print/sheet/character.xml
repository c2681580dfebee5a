{#- One character's pages. `field` marks a value: it is printed, left blank, or made a form field, as asked. -#}
{%- set is_classic = edition == "classic" -%}
{%- set bases = bases or {} -%}
{%- set possessions = [
  item.name ~ (" (worth " ~ (item.value | money) ~ ")" if item.value else "")
  for item in it.possessions
] -%}
{#- What the first page has no room for goes on a page of its own. -#}
{%- set long_gear = possessions | join(sep="; ") | length > 620 -%}
{%- set long_notes = (it.notes ~ it.gm_notes) | length > 240 -%}
<body field="character-{{ number }}">
<section class="sheet" bookmark="{{ it.name or "Character sheet" }}"{% if duplex %} break-before="leaf"{% endif %}>
  <continued>{{ it.name | shorten }}, continued</continued>
  {%- if is_classic -%}
    {%- include "print/sheet/classic.xml" -%}
  {%- else -%}
    {%- include "print/sheet/elric.xml" -%}
  {%- endif -%}
  {%- include "print/sheet/belongings.xml" -%}
</section>
{%- if magic_page or it.sorcery or it.spells or it.bound %}{% include "print/sheet/magic.xml" %}{% endif -%}
{%- if long_gear or long_notes -%}
<section break-before="page" gap="6" font-size="10" line-height="1.3">
  <continued>{{ it.name | shorten }}, continued</continued>
  <h2 font-size="14">{{ it.name }}</h2>
  {%- if long_gear -%}
    <div class="panel">
      <p class="panel-title">Possessions</p>
      <p field="Possessions">{{ possessions | join(sep="; ") }}</p>
    </div>
  {%- endif -%}
  {%- if long_notes -%}
    <div class="panel" gap="3">
      <p class="panel-title">Notes</p>
      <p field="Notes">{{<lines text={it.notes} />}}</p>
      {%- if it.gm_notes -%}
        <p field="GM notes"><b class="accent">GM </b>{{<lines text={it.gm_notes} />}}</p>
      {%- endif -%}
    </div>
  {%- endif -%}
</section>
{%- endif -%}
</body>
