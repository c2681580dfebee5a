<body>{% include "things/block.tera" %}</body>
