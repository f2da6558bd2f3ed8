// Which objects of an editor's map are walls.
#include "tests/support/mapping.h"

// A fence of two colliders. Only the second, which is a child's, bars the top row.
#define FENCED(more)                                                                         \
    "{'orientation':'orthogonal','width':3,'height':3,'tilewidth':8,'tileheight':8,"         \
    "'tilesets':[{'firstgid':1,'source':'t.json'}],'layers':[{'type':'tilelayer',"           \
    "'name':'Floor','width':3,'height':3,'data':[2,2,2,2,2,2,2,2,2]},{'type':'objectgroup'," \
    "'name':'Walls','objects':[{" more "'id':1,'x':11,'y':13,"                               \
    "'polyline':[{'x':0,'y':0},{'x':2,'y':-2},{'x':0,'y':-11}]}]}]}"

#define TOP_ROW_COST "(select(2, nav.path(4, 4, 20, 4, { diagonal = false })))"

TEST(no_part_of_an_object_with_a_body_is_a_wall)
{
    studio *s = mapping_create();
    mapping_open(s, FENCED(""), "'solid':['Walls']");
    assert_map(s, TOP_ROW_COST, "48");
    mapping_ask(s, "object(1):add('body', { type = 'kinematic' })");
    assert_map(s, TOP_ROW_COST, "16");
    studio_destroy(s);
}

TEST(every_part_of_an_object_with_a_prefab_is_a_wall)
{
    studio *s = mapping_create();
    mapping_write(&s->f, "fence.json", "{'collider':{'friction':0}}");
    mapping_open(s, FENCED("'type':'Fence',"), "'prefabs':{'Fence':'fence.json'}");
    assert_map(s, TOP_ROW_COST, "48");
    studio_destroy(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_part_of_an_object_with_a_body_is_a_wall),
        cmocka_unit_test(every_part_of_an_object_with_a_prefab_is_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
