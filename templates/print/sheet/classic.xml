{%- set cult %}{% if it.cult %}{{<faith cult={it.cult} sex={it.sex} />}}{% endif %}{% endset -%}
{%- set groups = skill_groups -%}
{%- set bonuses = it.bonuses -%}
{{<masthead name={it.name} game="Stormbringer" />}}
<div gap="1">
  <row gap="8">
    {{- <entry label="Player" value={it.player} /> -}}
    {{- <entry label="Nation" value={it.nation} /> -}}
    {{- <entry label="Class" value={classes} flex={2} /> -}}
  </row>
  <row gap="8">
    {{- <entry label="Cult" value={cult} flex={2.2} /> -}}
    {{- <entry label="Sex" value={it.sex or ""} /> -}}
    {{- <entry label="Age" value={it.age or ""} /> -}}
    {{- <entry label="Height (cm)" value={it.height} /> -}}
    {{- <entry label="Weight (kg)" value={it.weight} /> -}}
    {{- <entry label="Build" value={it.build} /> -}}
  </row>
</div>
{{<score_boxes scores={it.characteristics} />}}
<row gap="7">
  {{- <hit_point_panel it /> -}}
  {%- if "sanity" not in rules_off -%}
    <div class="panel" flex="1.25">
      <p class="panel-title">Sanity</p>
      <row gap="6">
        {{- <figure label="Starting" value={it.sanity} field="Sanity" /> -}}
        {{- <figure label="Threshold" value={it.madness_threshold} field="Madness threshold" /> -}}
        {{- <current field="Current Sanity" /> -}}
      </row>
    </div>
  {%- endif -%}
  <div class="panel" flex="0.85">
    <p class="panel-title">Elan</p>
    <row gap="6">
      {{- <figure label="Starting" value={it.cult.elan if it.cult else ""} field="Elan" /> -}}
      {{- <current field="Current Elan" /> -}}
    </row>
  </div>
</row>
<row class="panel" gap="14">
  <div gap="3">
    {{- <skill_group name="agility" groups bonuses bases /> -}}
    {{- <skill_group name="manipulation" groups bonuses bases /> -}}
    {{- <skill_group name="communication" groups bonuses bases /> -}}
    {{- <skill_rows skills={[]} bases spare={2} /> -}}
  </div>
  <div gap="3">
    {{- <skill_group name="perception" groups bonuses bases /> -}}
    {{- <skill_group name="stealth" groups bonuses bases /> -}}
    <div>
      <p class="panel-title">Other skills</p>
      {{- <skill_rows skills={groups.general} bases spare={groups.general | short_of(to=5)} /> -}}
    </div>
  </div>
  <div gap="3">
    {{- <skill_group name="knowledge" groups bonuses bases /> -}}
    <table class="skills"><col/><col class="skill-chance"/><col class="skill-chance"/>
      <row class="panel-title" line-height="1.15">
        <p>Languages</p>
        <p class="label" font-family="body" width="auto" vertical-align="bottom">Speak&#160;&#160;&#160;&#160;Read</p>
      </row>
      {%- for tongue in languages -%}
        <tr><td>{{ tongue.name }}</td><td field="Speak {{ tongue.name }}">{{ tongue.speak or "" }}</td>
          {%- if tongue.read is none -%}
            <td border-bottom="none"/>
          {%- else -%}
            <td field="Read {{ tongue.name }}">{{ tongue.read or "" }}</td>
          {%- endif -%}
        </tr>
      {%- endfor -%}
    </table>
  </div>
</row>
{%- include "print/sheet/combat.xml" -%}
