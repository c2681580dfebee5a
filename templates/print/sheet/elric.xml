{%- set calling %}{{<calling it />}}{% endset -%}
{%- set cult %}{% if it.cult %}{{<faith cult={it.cult} sex={it.sex} />}}{% endif %}{% endset -%}
{{<masthead name={it.name} game="Elric!" />}}
<div gap="1">
  <row gap="8">
    {{- <entry label="Player" value={it.player} /> -}}
    {{- <entry label="Homeland" value={it.nation} /> -}}
    {{- <entry label="Kindred" value={it.kindred} /> -}}
    {{- <entry label="Occupation" value={calling} flex={1.2} /> -}}
  </row>
  <row gap="8">
    {{- <entry label="Cult" value={cult} flex={2.2} /> -}}
    {{- <entry label="Own language" value={it.tongue} flex={1.5} /> -}}
    {{- <entry label="Sex" value={it.sex or ""} /> -}}
    {{- <entry label="Age" value={it.age or ""} /> -}}
    {{- <entry label="Height (cm)" value={it.height} /> -}}
    {{- <entry label="Weight (kg)" value={it.weight} /> -}}
  </row>
</div>
{{<score_boxes scores={it.characteristics} />}}
<row gap="7">
  {{- <hit_point_panel it /> -}}
  <div class="panel" flex="2.15">
    <p class="panel-title">Magic points</p>
    <row gap="6">
      {{- <figure label="Total" value={it.magic_points} field="Magic points" /> -}}
      {{- <current field="Current magic points" /> -}}
      {{- <point_boxes total={it.magic_points} field="Magic point" /> -}}
    </row>
  </div>
</row>
<row gap="7">
  <div class="panel">
    <p class="panel-title">Characteristic rolls</p>
    <row gap="8">
      {%- for name, chance in it.rolls -%}
        {{<figure label={name | capitalize} value={chance} field={(name | capitalize) ~ " roll"} />}}
      {%- endfor -%}
    </row>
  </div>
  <div class="panel">
    <row class="panel-title">
      <p>Allegiance</p>
      <p font-family="body" font-style="italic" text-align="right" field="Allied with">
        {%- if allied %}allied with {{ allied }}{% endif -%}
      </p>
    </row>
    <row gap="5">
      {%- for force in ["chaos", "balance", "law"] -%}
        <ticks class="skill-tick" padding="0 0 8" field="{{ force | capitalize }} tick"/>
        {{- <figure label={force | capitalize} value={it.allegiance[force] if it.allegiance else ""} /> -}}
      {%- endfor -%}
    </row>
  </div>
</row>
<div class="panel">
  <p class="panel-title">Skills</p>
  <row gap="14">
    {%- for column in skill_groups.general | in_columns(count=3, rows=14) -%}
      {{<skill_rows skills={column.rows} bases spare={column.spare} />}}
    {%- endfor -%}
  </row>
</div>
{%- include "print/sheet/combat.xml" -%}
