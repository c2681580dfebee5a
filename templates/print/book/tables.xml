{%- set edition_names = {"classic": "Stormbringer", "elric": "Elric!"} -%}
<div>
  {%- for table in tables -%}
    {%- set edition = edition_names[table.edition] if table.edition else "" -%}
    <row class="index-line" href="#{{ table.url }}">
      <p>{{ table.title }} <span class="small">{{ edition }}</span></p>
      <page-of href="#{{ table.url }}" width="24" text-align="right"/>
    </row>
  {%- endfor -%}
</div>
