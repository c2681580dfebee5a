{% component lines(text) -%}
  {%- for line in text | trim | split(pat="\n") %}{{ line }}{% if not loop.last %}<br/>{% endif %}{% endfor -%}
{%- endcomponent lines %}

{#- The eight arrows of Chaos. -#}
{% component star(size) -%}
<svg width="{{ size }}" viewBox="-50 -50 100 100" vertical-align="middle">
  <path fill="accent" d="M0-50 8-33 2-35 2-5 20-23 15-26 31-31 26-15 23-20 5-2 35-2 33-8 50 0 33 8 35 2 5 2 23 20 26 15 31 31 15 26 20 23 2 5 2 35 8 33 0 50-8 33-2 35-2 5-20 23-15 26-31 31-26 15-23 20-5 2-35 2-33 8-50 0-33-8-35-2-5-2-23-20-26-15-31-31-15-26-20-23-2-5-2-35-8-33Z"/>
</svg>
{%- endcomponent star %}

{% component masthead(name, game, page="") -%}
<row gap="10">
  <div vertical-align="bottom">
    <h1 field="Name" border-bottom="0.9 accent" height="27" vertical-align="bottom"
      {%- if name | length > 30 %} font-size="14"{% endif %}>{{ name }}</h1>
  </div>
  <div width="auto" text-align="right" vertical-align="middle">
    <p font-family="title" font-size="12">{{ game }}</p>
    <p class="label" font-style="italic">{{ page or "An adventurer of the Young Kingdoms" }}</p>
  </div>
  {{- <star size={32} /> -}}
</row>
{%- endcomponent masthead %}

{#- A value on a line, with its label beneath. -#}
{% component entry(label, value, flex: number = 1) -%}
<div flex="{{ flex }}" vertical-align="bottom">
  <p class="entry" field="{{ label }}">{{ value }}</p><p class="label">{{ label }}</p>
</div>
{%- endcomponent entry %}

{% component figure(label, value, field="") -%}
<div text-align="center">
  <p class="figure" field="{{ field or label }}">{{ value }}</p><p class="label">{{ label }}</p>
</div>
{%- endcomponent figure %}

{% component current(field) -%}
<div text-align="center"><p class="current" field="{{ field }}"/><p class="label">Current</p></div>
{%- endcomponent current %}

{% component score_boxes(scores) -%}
<row gap="7">
  {%- for name, score in scores -%}
    <div class="score"><h3>{{ name }}</h3><p class="score-value" field="{{ name }}">{{ score }}</p></div>
  {%- endfor -%}
</row>
{%- endcomponent score_boxes %}

{% component hit_point_panel(it) -%}
<div class="panel" flex="2.15">
  <p class="panel-title">Hit points</p>
  <row gap="6">
    {{- <figure label="Total" value={it.hit_points} field="Hit points" /> -}}
    {{- <figure label="Major" value={it.major_wound} field="Major wound" /> -}}
    {{- <current field="Current hit points" /> -}}
    {{- <point_boxes total={it.hit_points} field="Hit point" /> -}}
  </row>
</div>
{%- endcomponent hit_point_panel %}

{#- Skills, each with a box for its experience tick, and then `spare` lines to write on. -#}
{% component skill_rows(skills, bases, spare=0, @fillable) -%}
<table class="skills"><col class="skill-tick"/><col/><col class="skill-chance"/>
  {%- for skill in skills -%}
    {#- Most rows need no names or notes, and a batch holds tens of thousands. -#}
    {%- if not (fillable or bases or skill.specialty or skill.note) -%}
      <tr><ticks/><td>{{ skill.name }}</td><td field="">{{ skill.chance }}</td></tr>
      {%- continue -%}
    {%- endif -%}
    <tr>
      <ticks field="{{ skill.name }} tick"/>
      <td{% if skill.specialty %} field="{{ skill.name }} specialty"{% endif %}>{{ skill.name }}
        {%- if skill.specialty %} <i>({{ skill.specialty }})</i>
        {%- elif bases and bases[skill.name] %} <span class="label">({{ bases[skill.name] }})</span>
        {%- endif -%}
        {%- if skill.note %} *{% endif -%}
      </td>
      <td field="{{ skill.name }}">{{ skill.chance }}</td>
    </tr>
  {%- endfor -%}
  {%- for _ in range(end=spare) -%}
    <tr><ticks field="Other skill tick"/><td class="write-in" field="Other skill"/><td field="Other skill chance"/></tr>
  {%- endfor -%}
</table>
{%- endcomponent skill_rows %}

{% component skill_group(name, groups, bonuses, bases) -%}
{%- set title = name | capitalize -%}
<div>
  <row class="panel-title">
    <p>{{ title }}</p>
    <p width="24" text-align="right" font-family="body" font-weight="bold" field="{{ title }} bonus">
      {{- bonuses[name] | signed -}}
    </p>
  </row>
  {{- <skill_rows skills={groups[name]} bases /> -}}
</div>
{%- endcomponent skill_group %}
